"""Training the feature network and the character SVM."""
