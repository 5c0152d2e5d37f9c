"""The games in PettingZoo's, Gymnasium's and OpenSpiel's terms. Each module needs its extra."""
