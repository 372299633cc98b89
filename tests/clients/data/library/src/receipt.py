import sys

print(f"{sys.argv[1]} took back {sys.argv[2]} books")
