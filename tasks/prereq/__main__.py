from prereq.cli import main

main(prog_name="prereq")
