from denota.gateway.cli import main

main()
