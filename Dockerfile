FROM python:3.12-slim-bookworm AS build
RUN python -m venv /opt/tiebreak
COPY requirements.txt /source/
RUN /opt/tiebreak/bin/pip install --no-cache-dir --requirement /source/requirements.txt
COPY . /source
RUN /opt/tiebreak/bin/pip install --no-cache-dir --no-deps /source

FROM python:3.12-slim-bookworm
# The base image has no bytecode, and a read-only container could never cache any.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libseccomp2 \
    && rm -rf /var/lib/apt/lists/* \
    && python -m compileall -q -x '/tests?/' /usr/local/lib/python3.12 \
    && useradd --uid 10001 --user-group --no-create-home tiebreak
COPY --from=build /opt/tiebreak /opt/tiebreak
ENV PATH=/opt/tiebreak/bin:$PATH PYTHONUNBUFFERED=1 TIEBREAK_DATA=/tmp/tiebreak
USER 10001:10001
EXPOSE 8000
# Not `serve`: that would keep its database in /tmp. Without its settings, `web` refuses to start.
CMD ["tiebreak", "web", "--host", "0.0.0.0"]
