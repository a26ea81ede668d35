from icetea_site.cli import main

main()
