import sys

from robotslint._cli import main

sys.exit(main())
