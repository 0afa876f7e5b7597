"""The pages of final grades: the class, one student, the weights and the scale."""
