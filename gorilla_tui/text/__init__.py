"""Words for people: translation, sentences, and addresses as they are typed."""
