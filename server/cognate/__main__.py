from cognate.cli.main import main

main()
