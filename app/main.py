"""PyScript's entry point."""

from carom.web.page import Page

page = Page()
page.start()
