from _tenet_command import main

main()
