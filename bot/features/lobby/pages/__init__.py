"""The lobby, and the form and answers of setting a server up."""
