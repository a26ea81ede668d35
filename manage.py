#!/usr/bin/env python
from icetea_site.cli import main

if __name__ == "__main__":
    main()
