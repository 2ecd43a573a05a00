import sys

from fetchwell.cli import main

sys.exit(main())
