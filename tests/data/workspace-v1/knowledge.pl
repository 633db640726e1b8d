% Who is who, and whatever else the rules need to know. tacit never changes this file.

is_a(ana, colleague). 
is_a(ben, colleague). 
is_a(carla, colleague). 
is_a(mum, family). 
is_a(dad, family). 
is_a(colleague, contact). 
is_a(family, contact).
