"""What every stage needs: arrays, geometry, errors, files, character sets and the SVM."""
