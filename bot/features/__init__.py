"""One folder for each thing that a player or an admin would name. `hosting.features` lists them."""
