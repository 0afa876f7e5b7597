"""Classification methods that give every right answer, and the steps that lead there.

Where a method meets a tie, it reports all that the tie allows. Ties are decided exactly: a number
is read as written, so 0.3 - 0.2 equals 0.2 - 0.1.
"""
