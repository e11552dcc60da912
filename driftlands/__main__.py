from driftlands.cli.main import main

main()
