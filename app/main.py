"""PyScript's entry point."""

from carom.web.inputs import Inputs
from carom.web.page import Page

page = Page()
Inputs(page)
page.start()
