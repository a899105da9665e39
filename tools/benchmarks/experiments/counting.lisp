;;; Counting on: nine short trials with sound and speech, each of which starts with a reset.

(load-act-r-model (merge-pathnames "counting-model.lisp" *load-truename*))

(defvar *said*)

(defun word-spoken (model word)
  (declare (ignore model))
  (setf *said* word))

(add-act-r-command "counting-word" 'word-spoken)
(monitor-act-r-command "output-speech" "counting-word")

(defun trial (digit)
  (reset)
  (setf *said* nil)
  (install-device '("speech" "microphone"))
  (new-digit-sound digit)
  (run 10)
  *said*)

(defun person ()
  "The number of right answers."
  (loop for digit from 0
        for next in '("one" "two" "three" "four" "five" "six" "seven" "eight" "nine")
        count (equal (trial digit) next)))
