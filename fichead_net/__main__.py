from fichead_net.cli.main import main

main()
