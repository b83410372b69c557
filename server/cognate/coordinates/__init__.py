"""Which classes are like this one: pair features, ranking, reasons and taxonomy."""
