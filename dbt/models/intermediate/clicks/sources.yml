sources:
  - name: clicks
    schema: lake
    description: Each collection's part of the dumps, summed over months. `prereq/clickstream/extract.py` has the columns.
    tables:
      - name: click_articles
      - name: click_links
        description: An article's id differs between collections, so joins need no other key.
