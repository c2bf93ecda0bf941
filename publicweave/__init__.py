"""The site: settings, routes, jobs and the command line."""
