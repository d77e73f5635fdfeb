"""The front end for the page in web/, which runs this package in the browser."""
