import pytest

from support.driver import Driver


@pytest.fixture
def launch(home):
    """Opens windows that save in one folder, or in another that is given, and quits them all."""
    drivers = []

    def open_window(folder=home, **options):
        drivers.append(Driver(playing=False, folder=folder, **options))
        return drivers[-1]

    yield open_window
    for driver in drivers:
        driver.quit()
