"""What the demo's child process runs."""

import django

from ela.children import exit_with_parent, give_way


def main() -> None:
    give_way()
    exit_with_parent()
    django.setup()
    from ela.simulated_class.term import play_term  # its models need Django set up

    if course := play_term():
        print(f"The simulated class in {course.code} is complete.", flush=True)


if __name__ == "__main__":
    main()
