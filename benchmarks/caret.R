# The published protocol in R, on one core as published: Rscript caret.R COMPONENTS.csv SPLITS.txt
# Prints the seconds taken and the mean accuracy.
suppressPackageStartupMessages({
  library(caret)
  library(randomForest)
})
paths <- commandArgs(trailingOnly = TRUE)
series <- read.csv(paths[1])
series$class <- factor(series$class)
splits <- lapply(strsplit(readLines(paths[2]), " "), function(rows) as.integer(rows) + 1)

score <- function(number) {
  set.seed(number)
  rows <- splits[[number]]
  folds <- trainControl(method = "cv", number = 10)
  model <- train(class ~ ., data = series[rows, ], method = "rf", trControl = folds)
  importance(model$finalModel)
  mean(predict(model, series[-rows, ]) == series$class[-rows])
}
seconds <- system.time(accuracy <- sapply(seq_along(splits), score))[["elapsed"]]
cat(seconds, mean(accuracy), "\n")
