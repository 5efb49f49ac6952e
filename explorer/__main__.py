import sys

from explorer.cli.main import main

if __name__ == "__main__":
    if getattr(sys, "frozen", False):  # a frozen build starts itself as each counting process
        import multiprocessing

        multiprocessing.freeze_support()
    sys.exit(main())
