from cardrules._cli import main

raise SystemExit(main())
