from tiebreak.cli import main

main(prog_name="tiebreak")
