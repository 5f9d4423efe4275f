"""Reading sheets: from a file as people save it to harmonized records. Imports only `schemas`."""
