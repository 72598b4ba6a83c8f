# Cuts a page of rulec eval down to its charts' captions and ticks, and its remarks.
s/^<figure><figcaption>\(.*\)<\/figcaption>$/\1/p
s/^<text class="tick" x="\([^"]*\)"[^>]*>\(.*\)<\/text>$/  \2 at \1/p
s/^<p>\(.*\)<\/p>$/\1/p
