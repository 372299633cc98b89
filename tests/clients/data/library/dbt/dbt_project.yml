name: library
profile: library
