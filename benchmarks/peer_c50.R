# Fits C5.0 to a workload: Rscript peer_c50.R STEM SUBSETS [RULES].
# Prints its own time, its leaves or rules, and its error.
library(C50)
arguments <- commandArgs(trailingOnly = TRUE)
read <- function(suffix) {
  read.csv(paste0(arguments[1], suffix), header = FALSE, na.strings = "?", stringsAsFactors = TRUE)
}
training <- read(".data")
held_out <- read(".test")
last <- ncol(training)
control <- C5.0Control(subset = arguments[2] == "True")
model <- C5.0(training[, -last], training[, last], rules = identical(arguments[3], "True"), control = control)
seconds <- sub(".*Time: ([0-9.]+) secs.*", "\\1", model$output)
error <- 100 * mean(as.character(predict(model, held_out[, -last])) != as.character(held_out[, last]))
cat(seconds, model$size, error, "\n")
