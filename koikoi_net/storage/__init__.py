"""What is kept on disk: the home folder, match files and the files that users write."""
