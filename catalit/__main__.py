from catalit.cli import main

main()
