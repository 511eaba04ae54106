from wellposed_cli.main import main

main()
