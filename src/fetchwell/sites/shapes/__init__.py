"""What a site reader returns. Each shape has one writer, so that like content reads alike on every site."""

from fetchwell.sites.shapes.article import Article
from fetchwell.sites.shapes.base import Download, Finding, Hyperlink, Missing, Shape
from fetchwell.sites.shapes.code import Change, File
from fetchwell.sites.shapes.listing import Entry, Listing
from fetchwell.sites.shapes.paper import Paper
from fetchwell.sites.shapes.source import Diff, Files, Repository
from fetchwell.sites.shapes.thread import POSTS_NOT_LOADED, Post, Thread
from fetchwell.sites.shapes.video import Cue, Video

__all__ = [
    "POSTS_NOT_LOADED",
    "Article",
    "Change",
    "Cue",
    "Diff",
    "Download",
    "Entry",
    "File",
    "Files",
    "Finding",
    "Hyperlink",
    "Listing",
    "Missing",
    "Paper",
    "Post",
    "Repository",
    "Shape",
    "Thread",
    "Video",
]
