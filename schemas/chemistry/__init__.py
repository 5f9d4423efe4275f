"""Elements, compounds, catalysts and perovskites, as chemists write them."""
