#!/usr/bin/env python
from ela.cli import main

if __name__ == "__main__":
    main()
