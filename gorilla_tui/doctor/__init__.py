"""The doctor, which finds out why laptops cannot see each other on the network."""
