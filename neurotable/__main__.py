from neurotable.cli import main

main()
