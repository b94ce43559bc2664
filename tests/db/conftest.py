from tests.support.hosting_fixtures import (
    a_folder_of_its_own,
    set_up_for_standin,
    standin,
    taken_port,
)

__all__ = ["a_folder_of_its_own", "set_up_for_standin", "standin", "taken_port"]
