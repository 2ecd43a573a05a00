"""URL to bytes. Every connection that the product opens to a site is opened here, under a Policy."""
