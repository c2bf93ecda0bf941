from publicweave.cli import main

main()
