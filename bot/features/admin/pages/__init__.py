"""The admins' panel, and the pages and forms that it leads to."""
