"""The rules of Koi-Koi: pure, and using only the standard library."""
