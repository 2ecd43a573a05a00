"""What a site reader returns. Each shape has one writer, so that like content reads alike on every site."""

from fetchwell.sites.shapes.article import Article
from fetchwell.sites.shapes.base import Download, Finding, Hyperlink, Missing, Shape
from fetchwell.sites.shapes.code import Change, File
from fetchwell.sites.shapes.thread import Post, Thread

__all__ = [
    "Article",
    "Change",
    "Download",
    "File",
    "Finding",
    "Hyperlink",
    "Missing",
    "Post",
    "Shape",
    "Thread",
]
