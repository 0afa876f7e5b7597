"""Saves code as Jupyter and zip tools do."""

import io
import json
import zipfile


def notebook(*cells, image=""):
    output = {"output_type": "display_data", "data": {"image/png": image}, "metadata": {}}
    heading = {"cell_type": "markdown", "source": ['# Zażółć "k-NN" {[\\'], "metadata": {}}
    code = [
        {"cell_type": "code", "source": cell.splitlines(keepends=True), "outputs": [output]}
        for cell in cells
    ]
    saved = {
        "cells": [heading, *code],
        "metadata": {"colab": [True, None, -1.5e-9]},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(saved, indent=1, ensure_ascii=False).encode()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return packed.getvalue()
