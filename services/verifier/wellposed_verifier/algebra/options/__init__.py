"""Wrong answers that tempt, chosen so that the right one does not stand out."""
