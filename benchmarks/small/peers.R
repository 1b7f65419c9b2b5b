# Cross-validates rpart and C5.0 on one table: Rscript peers.R CASES.csv FOLDS.csv SIZE...
# The class is the last column. FOLDS.csv has a column for each fold, with 1 for its held-out cases.
# Prints a line for each fold and learner: its name, the most leaves allowed, its leaves and its error.
library(rpart)
library(C50)
arguments <- commandArgs(trailingOnly = TRUE)
cases <- read.csv(arguments[1], na.strings = "", stringsAsFactors = TRUE)
folds <- read.csv(arguments[2], header = FALSE)
sizes <- as.numeric(arguments[-(1:2)])
last <- ncol(cases)
set.seed(0)

for (is_held_out in folds) {
  training <- cases[is_held_out == 0, ]
  held_out <- cases[is_held_out == 1, ]
  error_of <- function(model) mean(predict(model, held_out[, -last], type = "class") != held_out$class)

  grown <- rpart(class ~ ., training, control = rpart.control(cp = 0, xval = 10))
  for (size in c(sizes, Inf)) {
    allowed <- grown$cptable[grown$cptable[, "nsplit"] < size, , drop = FALSE]
    best <- allowed[which.min(allowed[, "xerror"]), ]
    cat("rpart", size, best["nsplit"] + 1, error_of(prune(grown, best["CP"] + 1e-12)), "\n")
  }

  model <- C5.0(training[, -last], training$class)
  cat("C5.0", Inf, model$size, error_of(model), "\n")
}
