from memoryd.cli.entry import main

main()
