import sys

from gorilla_tui.cli import main

sys.exit(main())
