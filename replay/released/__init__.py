"""What is kept only so that programs written against an earlier release go on working."""
