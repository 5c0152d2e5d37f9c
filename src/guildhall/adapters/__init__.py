"""The games for learners: in batches, and in PettingZoo's, Gymnasium's and OpenSpiel's terms."""
