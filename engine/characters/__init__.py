"""Reading one character: normalised ink, learnt features and the SVM."""
